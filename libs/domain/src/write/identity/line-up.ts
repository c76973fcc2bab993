/** A session's stored sequence. Only the fingerprints that a request holds need be present. */
export interface StoredSequence {
  readonly fingerprints: ReadonlyMap<number, string>;
  readonly length: number;
}

interface Run {
  readonly start: number;
  readonly length: number;
  readonly endsSession: boolean;
}

/**
 * Which incoming messages repeat the stored history, judged by content and order alone.
 *
 * One equal message proves nothing, since "yes" may be said twice. Proof is a run of two or more
 * that opens the request, or a run that reaches the end of the session; whatever follows that is
 * new. Once new text has come (the summary of a compacted history), a run needs both.
 */
export function lineUp(incoming: readonly string[], stored: StoredSequence): boolean[] {
  const repeated = incoming.map(() => false);
  const places = placesOf(stored);
  let opensRequest = true;
  let proven = false;
  let stretchStart = 0;

  for (let index = 0; index < incoming.length;) {
    const run = longestRun(incoming, index, stored, places);
    index += Math.max(run.length, 1);
    if (run.length === 0) {
      [opensRequest, proven, stretchStart] = [false, false, index];
      continue;
    }
    const isProof: boolean = opensRequest
      ? run.length > 1 || (run.endsSession && (proven || run.start === 0))
      : run.length > 1 && run.endsSession;
    if (!isProof) continue;
    repeated.fill(true, stretchStart, index);
    proven = true;
    if (run.endsSession) break;
  }
  return repeated;
}

/** For each fingerprint, where it is stored, latest first. */
function placesOf({ fingerprints }: StoredSequence): Map<string, number[]> {
  const places = new Map<string, number[]>();
  for (const [place, fingerprint] of [...fingerprints].sort(([a], [b]) => b - a)) {
    const known = places.get(fingerprint);
    if (known) known.push(place);
    else places.set(fingerprint, [place]);
  }
  return places;
}

function longestRun(
  incoming: readonly string[],
  start: number,
  stored: StoredSequence,
  places: ReadonlyMap<string, readonly number[]>,
): Run {
  const remaining = incoming.length - start;
  let best: Run = { start, length: 0, endsSession: false };
  for (const place of places.get(incoming[start] ?? '') ?? []) {
    let length = 1;
    while (
      length < remaining &&
      stored.fingerprints.get(place + length) === incoming[start + length]
    ) {
      length++;
    }
    if (length > best.length)
      best = { start, length, endsSession: place + length === stored.length };
    if (length === remaining) break;
  }
  return best;
}
