export interface Piece {
  readonly text: string;
  readonly isQuoted: boolean;
}

/** Past this a quotation is looked for only word for word, which keeps the pattern small. */
const MOST_LOOSE_CHARACTERS: number = 2000;

/** A quotation may differ from its message in case, spacing and punctuation, and by the dates that Annals adds. */
function find(text: string, quote: string): [from: number, to: number] | null {
  const from = text.indexOf(quote);
  if (from >= 0) return [from, from + quote.length];
  if (quote.length > MOST_LOOSE_CHARACTERS) return null;
  const words = quote.replace(/\[\d{4}[^\]]*\]/g, '').match(/[\p{L}\p{N}]+/gu);
  const match = words && new RegExp(words.join('[^\\p{L}\\p{N}]+'), 'iu').exec(text);
  return match && [match.index, match.index + match[0].length];
}

/** The text in order, cut where a quotation begins or ends. */
export function piecesOf(text: string, quotes: readonly string[]): Piece[] {
  const found = quotes.map((quote) => find(text, quote)).filter((span) => span !== null);
  const pieces: Piece[] = [];
  let at = 0;
  for (const [from, to] of found.sort(([a], [b]) => a - b)) {
    pieces.push({ text: text.slice(at, from), isQuoted: false });
    pieces.push({ text: text.slice(Math.max(at, from), to), isQuoted: true });
    at = Math.max(at, to);
  }
  pieces.push({ text: text.slice(at), isQuoted: false });
  return pieces.filter((piece) => piece.text !== '');
}

/** Keeps `reach` characters beside each quotation, or from the start where there is none. */
export function shortened(pieces: readonly Piece[], reach: number): Piece[] {
  return pieces.map((piece, index) => {
    const { text, isQuoted } = piece;
    if (text.length <= (isQuoted ? 8 : 2) * reach) return piece;
    const leadsUp = !isQuoted && index < pieces.length - 1;
    const head = leadsUp && index === 0 ? '' : text.slice(0, reach);
    return { isQuoted, text: `${head}…${leadsUp ? text.slice(-reach) : ''}`.toWellFormed() };
  });
}
