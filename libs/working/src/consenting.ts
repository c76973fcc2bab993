import type { NamespaceSettings } from '#contracts';
import { hasConsent } from '#domain';
import { NoSuchProfileError } from '#log';
import type { ProfileHandle, ProfileView } from '#store';

/** Null for a profile that does not exist, has not consented, or is erased in mid-request. */
export async function readIfConsenting<Read>(
  profile: ProfileHandle | null,
  settings: NamespaceSettings,
  read: (view: ProfileView) => Promise<Read>,
): Promise<Read | null> {
  try {
    const reading = profile?.read(async (view) =>
      hasConsent((await view.stream.head()).consent, settings) ? read(view) : null,
    );
    return (await reading) ?? null;
  } catch (error) {
    if (error instanceof NoSuchProfileError) return null;
    throw error;
  }
}

/** Whether a model may be shown what was sent for this profile. */
export async function consents(
  profile: ProfileHandle | null,
  settings: NamespaceSettings,
): Promise<boolean> {
  if (!profile) return hasConsent(null, settings);
  return (await readIfConsenting(profile, settings, () => Promise.resolve(true))) ?? false;
}
