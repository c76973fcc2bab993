import type { ReactNode } from 'react';
import { Link, Navigate, Outlet, Route, Routes } from 'react-router';
import { ActivityPage } from '../activity/activity-page.js';
import { GraphPage } from '../graph/graph-page.js';
import { IngestPage } from '../ingest/ingest-page.js';
import { MemoriesPage } from '../memories/memories-page.js';
import { QuarantinePage } from '../memories/quarantine-page.js';
import { MemoryPage } from '../memory/memory-page.js';
import { Heading } from '../parts/heading.js';
import { Empty } from '../parts/states.js';
import { ProfilesPage } from '../profiles/profiles-page.js';
import { RecallPage } from '../recall/recall-page.js';
import { useAccess } from './access.js';
import { Frame } from './frame.js';
import { usePlace } from './place.js';

export function Pages(): ReactNode {
  const { mayRead } = useAccess();
  return (
    <Routes>
      <Route element={<Frame />}>
        <Route index element={<ProfilesPage />} />
        <Route path="activity" element={<ActivityPage />} />
        <Route element={<InProfile />}>
          <Route path="ingest" element={<IngestPage />} />
          <Route element={mayRead ? <Outlet /> : <WriteOnly />}>
            <Route path="memories" element={<MemoriesPage />} />
            <Route path="memories/:id" element={<MemoryPage />} />
            <Route path="quarantine" element={<QuarantinePage />} />
            <Route path="graph" element={<GraphPage />} />
            <Route path="recall" element={<RecallPage />} />
          </Route>
        </Route>
        <Route path="*" element={<Navigate to="/" replace />} />
      </Route>
    </Routes>
  );
}

function InProfile(): ReactNode {
  const place = usePlace();
  return place.profile === '' ? <Navigate to={place.link('/')} replace /> : <Outlet />;
}

function WriteOnly(): ReactNode {
  const place = usePlace();
  return (
    <>
      <Heading title="Not for this key" />
      <Empty title="This key may write, but not read">
        <Link className="button" to={place.link('/ingest')}>
          Ingest a file
        </Link>
      </Empty>
    </>
  );
}
