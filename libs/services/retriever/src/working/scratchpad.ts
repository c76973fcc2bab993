import type { ProfileView } from '#store';

export async function scratchpadIn(view: ProfileView, session: string): Promise<string> {
  const stored = await view.sessions.named(session);
  return (stored && (await view.messages.scratchpadOf(stored.id)))?.text ?? '';
}
