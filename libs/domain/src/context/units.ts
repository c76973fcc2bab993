/** What must be known of a message to tell which others it cannot do without. */
export interface Tied {
  readonly role: string | null;
  readonly calls: readonly { readonly id: string }[];
  readonly results: readonly { readonly id: string }[];
  /** It is the reasoning that leads to the message after it. */
  readonly needsNext: boolean;
}

/** The messages in runs that stay or go whole: a call, its results and all that lies between. */
export function unitsOf<Message extends Tied>(messages: readonly Message[]): Message[][] {
  const calledAt = new Map<string, number>();
  const starts: number[] = [];
  messages.forEach(({ role, calls, results }, at) => {
    for (const { id } of calls) calledAt.set(id, at);
    const before = messages[at - 1];
    // One reply's calls may be several messages, and a tool may answer with no result, as to an approval.
    const follows =
      before !== undefined &&
      (before.needsNext ||
        role === 'tool' ||
        (role === 'assistant' && before.calls.length > before.results.length));
    const start = results.reduce(
      (first, { id }) => Math.min(first, calledAt.get(id) ?? at),
      follows ? at - 1 : at,
    );
    while ((starts.at(-1) ?? -1) > start) starts.pop();
    if (start === at) starts.push(at);
  });
  return starts.map((start, index) => messages.slice(start, starts[index + 1]));
}
