import './no-eval.js';
import './styles/index.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { HashRouter } from 'react-router';
import { queries } from './api/queries.js';
import { Gate } from './shell/gate.js';
import { Pages } from './shell/pages.js';
import { applyTheme, storedTheme } from './shell/theme.js';

applyTheme(storedTheme());

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <HashRouter useTransitions={false}>
        <Gate>
          <Pages />
        </Gate>
      </HashRouter>
    </QueryClientProvider>
  </StrictMode>,
);
