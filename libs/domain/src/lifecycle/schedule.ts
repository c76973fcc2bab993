import type { ConsolidationTrigger, LifecycleSettings } from '#contracts';

/** What has happened in a profile that no consolidation has seen. */
export interface News {
  readonly memories: number;
  readonly importance: number;
  /** Whether a session's outcome has been reported. */
  readonly hasOutcome: boolean;
}

export interface Alarm {
  readonly at: number;
  readonly hasRung: boolean;
}

/** To begin now, to look again at a time, or with null, to do nothing until something happens. */
export type Intent = { readonly trigger: ConsolidationTrigger } | { readonly at: number | null };

/** For a profile with no run under way. `dueAt` is when a memory next expires or must be archived. */
export function nextRunOf(
  { news, dueAt, alarm }: { news: News; dueAt: number | null; alarm: Alarm | null },
  { automatic, everyMinutes, afterImportance, derive }: LifecycleSettings,
  now: number,
): Intent {
  if (!automatic) return { at: null };
  if (news.importance >= afterImportance) return { trigger: 'importance' };
  if (news.hasOutcome && derive) return { trigger: 'outcome' };
  const workAt = news.memories > 0 ? now : dueAt;
  if (workAt === null) return { at: null };
  if (alarm?.hasRung && workAt <= now) return { trigger: 'schedule' };
  const at = Math.max(workAt, now + Math.round(everyMinutes * 60_000));
  return { at: alarm && !alarm.hasRung ? Math.min(alarm.at, at) : at };
}
