import { z } from 'zod';
import { Ingestion, Memory, MemoryId, MemoryType, Text } from '#contracts';
import { defineTool, Mistake, type Scope, type Tool } from './tool.js';

const Kept = z.union([Memory, Ingestion]);
const id = MemoryId.describe("The memory's id, as recall or list gave it.");

export const remember: Tool = defineTool({
  name: 'remember',
  description:
    'Keep one thing for later conversations: a fact, a preference, a decision, an instruction or a task. ' +
    'A new value replaces the old one by itself.',
  set: 'core',
  readOnly: false,
  input: z.strictObject({
    content: Text.describe('One statement that makes sense alone, with names and dates in full.'),
    type: MemoryType.optional(),
  }),
  async run(input, { routes, sessionId }) {
    return { text: newsOf(await routes.call('POST', 'remember', Kept, { ...input, sessionId })) };
  },
});

export const forget: Tool = defineTool({
  name: 'forget',
  description:
    'Stop recalling a memory that is wrong, or that the user asks you to drop. Its owner can restore it.',
  set: 'core',
  readOnly: false,
  input: z.strictObject({ id }),
  async run({ id }, scope) {
    await refusePinned(id, scope);
    await scope.routes.call('POST', `memories/${id}/forget`, Memory);
    return { text: `Memory ${id} is forgotten.` };
  },
});

export const update: Tool = defineTool({
  name: 'update',
  description: 'Correct the wording of a memory. The old version stays in its history.',
  set: 'all',
  readOnly: false,
  input: z.strictObject({ id, content: Text.describe('The whole statement, as it should be.') }),
  async run({ id, content }, scope) {
    await refusePinned(id, scope);
    return { text: newsOf(await scope.routes.call('PATCH', `memories/${id}`, Kept, { content })) };
  },
});

/** A model can be talked into anything, and a pin is the application's word. */
async function refusePinned(id: MemoryId, scope: Scope): Promise<void> {
  if (await scope.isPinned(id))
    throw new Mistake('The application has pinned this memory, and only it may change it.');
}

function newsOf(kept: Memory | Ingestion): string {
  if ('errors' in kept) {
    if (kept.status === 'pending') return 'It is stored, and will be recalled shortly.';
    const reasons = kept.errors.map(({ message }) => message).join(' ');
    throw new Mistake(`It is stored, but no memory came of it. ${reasons}`.trim());
  }
  if (kept.status === 'active') return `Kept as memory ${kept.id}.`;
  if (kept.status === 'quarantined')
    return `Kept as memory ${kept.id}, which is not recalled until someone approves it.`;
  return `Kept as memory ${kept.id}, which is ${kept.status} and so is not recalled.`;
}
