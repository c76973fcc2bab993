import type { DocumentId } from '#contracts';
import { CHANNELS, type Channel, type Hit, type Hits } from '../hits.js';
import { WEIGHTS } from '../weights.js';
import type { Match, Standings } from './contender.js';
import type { TextMatch } from './text-match.js';

export type Fusion = 'sum' | 'rrf';

/** A list that was not cut holds everything, and its last entry may still be a fair match. */
const UNCUT_MARGIN = 0.2;

type Strengths = Pick<Match, 'words' | 'meaning' | 'hypothesis' | 'key' | 'time'>;
type Fuser = (hit: Hit, standings: Standings) => Strengths;

/** Puts every channel on one scale, by its scores or by its ranks. */
export function fuse(hits: Hits, text: TextMatch, fusion: Fusion): Match[] {
  const standings = standingsOf(hits);
  const strengthsOf = fusion === 'sum' ? scaledScores(hits, text) : reciprocalRanks;
  return [...hits.documents.values()].map((hit) => {
    const { document, occurrences, embedded } = hit;
    const channels = standings.get(document.id) ?? {};
    const { words, meaning, hypothesis, key, time } = strengthsOf(hit, channels);
    // Where a document has no vector its words stand in, or it could never catch up.
    const standIn = WEIGHTS.sum.unembedded * words;
    return {
      document,
      occurrences,
      embedded,
      channels,
      terms: text.setOf(occurrences.keys()),
      words,
      meaning: embedded ? meaning : standIn,
      hypothesis: embedded || hits.channels.hypothesis.length === 0 ? hypothesis : standIn,
      key,
      time,
    };
  });
}

function standingsOf(hits: Hits): Map<DocumentId, Standings> {
  const standings = new Map<DocumentId, Standings>();
  for (const channel of CHANNELS) {
    hits.channels[channel].forEach(({ id, score }, index) => {
      const channels = standings.get(id) ?? {};
      channels[channel] = { rank: index + 1, score };
      standings.set(id, channels);
    });
  }
  return standings;
}

function scaledScores(hits: Hits, text: TextMatch): Fuser {
  const textScores = new Map([...hits.documents.values()].map((hit) => [hit, text.score(hit)]));
  const bestText = Math.max(Number.MIN_VALUE, ...textScores.values());
  const meaning = scaleOf(hits, 'vector');
  const hypothesis = scaleOf(hits, 'hypothesis');
  const time = scaleOf(hits, 'time');
  return (hit, standings) => ({
    words: (textScores.get(hit) ?? 0) / bestText,
    meaning: meaning(standings),
    hypothesis: hypothesis(standings),
    key: standings.topicKey?.score ?? 0,
    time: time(standings),
  });
}

/** Maps a list's cosines onto 0 to 1. Embedders differ in their range, so it is read off the list. */
function scaleOf({ channels, depth }: Hits, channel: Channel): (standings: Standings) => number {
  const list = channels[channel];
  const best = list[0]?.score ?? 1;
  const last = list.at(-1)?.score ?? 0;
  const floor = Math.max(
    0,
    list.length < depth ? last - UNCUT_MARGIN : Math.min(last - 0.01, best - UNCUT_MARGIN),
  );
  return (standings) => ((standings[channel]?.score ?? floor) - floor) / (best - floor);
}

function reciprocalRanks({ document }: Hit, standings: Standings): Strengths {
  const { k, memoryText, topicKey } = WEIGHTS.rrf;
  const of = (channel: Channel): number => (k + 1) / (k + (standings[channel]?.rank ?? Infinity));
  // Remembered text has no message to help it.
  const memoryWeight = document.origin === 'remembered' ? 1 : memoryText;
  return {
    words: of('messageText') + memoryWeight * of('memoryText'),
    meaning: of('vector'),
    hypothesis: of('hypothesis'),
    key: topicKey * (standings.topicKey?.score ?? 0) * of('topicKey'),
    time: of('time'),
  };
}
