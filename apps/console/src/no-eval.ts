import { z } from 'zod';

// zod would try `new Function`, which the page's policy forbids. This must run before any schema is made.
z.config({ jitless: true });
