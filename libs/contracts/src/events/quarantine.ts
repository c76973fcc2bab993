import { Quarantine } from '../content/quarantine.js';
import { defineEvent } from './define.js';
import { MemoryCreated } from './memories.js';

const asserted = MemoryCreated.shape.data.shape;

/** The assertion is a memory of its own, and stays out of its topic's chain. */
export const MemoryQuarantined = defineEvent('memory.quarantined', {
  ...asserted,
  ...Quarantine.shape,
});

/** The same commit files the assertion, by `memory.created` or `memory.reinforced`. */
export const MemoryApproved = defineEvent('memory.approved', asserted);
