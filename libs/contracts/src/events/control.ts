import type { z } from 'zod';
import { defineEvent } from './define.js';

/** What a namespace's control stream holds. */
export const ControlEvent = defineEvent('namespace.created', {});
export type ControlEvent = z.infer<typeof ControlEvent>;
