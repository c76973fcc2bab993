export interface Post {
  readonly id: string;
  readonly author: string;
  readonly at: string;
  readonly text: string;
}

const POSTS: readonly [string, string, string][] = [
  ['2025-05-05T09:02:00Z', 'Ines', 'Morning all!'],
  ['2025-05-05T09:10:00Z', 'Kofi', 'The release manager is Dana.'],
  ['2025-05-05T11:30:00Z', 'Ines', 'The offsite is in Lisbon.'],
  ['2025-05-05T11:32:00Z', 'Dana', 'Nice, I love it there.'],
  ['2025-05-06T14:15:00Z', 'Dana', 'I am allergic to peanuts, for whoever orders lunch.'],
  ['2025-05-12T08:45:00Z', 'Ines', 'Kofi took over as release manager.'],
  ['2025-05-20T10:00:00Z', 'Tomas', '@bot Where is the offsite?'],
  ['2025-05-20T10:01:00Z', 'Tomas', '@bot Who is the release manager?'],
  ['2025-05-20T10:02:00Z', 'Tomas', '@bot What is Dana allergic to?'],
  ['2025-05-20T10:03:00Z', 'Tomas', '@bot What is the wifi password?'],
];

/** In place of a chat service's events. */
export const CHANNEL: readonly Post[] = POSTS.map(([at, author, text], index) => ({
  id: `post-${index + 1}`,
  author,
  at,
  text,
}));
