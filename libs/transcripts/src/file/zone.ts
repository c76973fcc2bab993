const OFFSET = /^(?:Z|UTC|GMT)?(?:([+-])(\d\d?)(?::?(\d\d))?)?$/i;
const formats = new Map<string, Intl.DateTimeFormat>();

/** Minutes ahead of UTC. Null for anything else, such as a zone's name. */
export function fixedOffset(text: string): number | null {
  const [all, sign, hours = 0, minutes = 0] = OFFSET.exec(text) ?? [];
  if (!all || Number(hours) > 14 || Number(minutes) > 59) return null;
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

function offsetAt(at: number, timeZone: string): number {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  formats.set(timeZone, format);
  const name = format.formatToParts(at).find(({ type }) => type === 'timeZoneName')?.value;
  return fixedOffset(name?.slice(0, 'GMT+00:00'.length) ?? '') ?? 0;
}

/** The offset in a zone when its clocks show `wall`, which is given as if it were UTC. */
export function offsetOfWall(wall: number, zone: string): number {
  return fixedOffset(zone) ?? offsetAt(wall - offsetAt(wall, zone) * 60_000, zone);
}

/** Throws a RangeError for what is neither an offset nor a zone's name. */
export function checkZone(zone: string): void {
  offsetOfWall(0, zone);
}
