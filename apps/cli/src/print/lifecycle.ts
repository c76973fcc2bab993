import type { Act, Consolidation, Memory, Preview, PreviewCounts } from '#contracts';
import { counted, dim, indented } from './text.js';

const memories = (count: number): string => counted(count, 'memory', 'memories');

export function describeConsolidation(run: Consolidation): string {
  const { reviewed, merged, linked, settled, flagged, reflected, procedures, expired, archived } =
    run;
  return [
    `Reviewed ${memories(reviewed)}: ${merged} merged, ${linked} linked; ${counted(settled, 'contradiction')} settled, ${flagged} flagged.`,
    `Derived ${counted(reflected, 'fact')} and ${counted(procedures, 'procedure')}. ${expired} expired, ${archived} archived.`,
  ].join('\n');
}

export function describePreview(preview: PreviewCounts & Partial<Preview>): string {
  const {
    profiles,
    activeBefore,
    activeAfter,
    expired,
    weak,
    overBudget,
    erasedMessages,
    erasedMemories,
    sample = [],
  } = preview;
  return [
    `Of ${memories(activeBefore)} in ${counted(profiles, 'profile')}, ${activeAfter} would stay active.`,
    `${expired} would expire. ${weak} would be archived as weak, and ${overBudget} as over the budget.`,
    ...(erasedMessages > 0
      ? [
          `Retention would erase ${counted(erasedMessages, 'message')} and ${memories(erasedMemories)}.`,
        ]
      : []),
    ...sample.map(
      ({ fate, content, memoryId }) =>
        `- ${indented(content, 2)}\n  ${dim(`${fate} · ${memoryId}`)}`,
    ),
  ].join('\n');
}

export function describeAct(
  { id, kind, reason, otherId, recordedAt, undoneAt }: Act,
  { content }: Memory,
): string {
  const details = [recordedAt.slice(0, 10), otherId && `with ${otherId}`, undoneAt && 'undone', id];
  return `- ${kind}${reason ? ` (${reason})` : ''}: ${indented(content, 2)}\n  ${dim(details.filter(Boolean).join(' · '))}`;
}
