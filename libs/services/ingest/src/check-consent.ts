import type { NamespaceSettings } from '#contracts';
import { hasConsent } from '#domain';
import { Refusal } from '#http';

/** `said` is the profile's own word, if it has given one. */
export function checkConsent(said: boolean | null, settings: NamespaceSettings): void {
  if (hasConsent(said, settings)) return;
  throw new Refusal(
    403,
    'This profile has not consented to being remembered. PUT its /consent to change that.',
  );
}
