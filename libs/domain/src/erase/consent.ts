import type { NamespaceSettings } from '#contracts';

/** `said` is null for a profile that has neither given nor withdrawn it. */
export function hasConsent(
  said: boolean | null,
  { consent }: Pick<NamespaceSettings, 'consent'>,
): boolean {
  return said ?? consent === 'assumed';
}
