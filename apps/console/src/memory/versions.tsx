import { scaleUtc } from 'd3-scale';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { History, type Memory, type SupersededReason } from '#contracts';
import { useRead } from '../api/queries.js';
import { heldFor } from '../memories/memory-row.js';
import { capitalised, clipped, day, number } from '../parts/format.js';
import { Section } from '../parts/heading.js';
import { Loaded } from '../parts/states.js';
import { usePlace } from '../shell/place.js';

/** Versions on either side of this one. Each of them leads on to its own neighbours. */
const REACH: number = 10;

const ENDINGS: Record<SupersededReason, string> = {
  changed: 'then it changed',
  ended: 'then it ended',
  corrected: 'it was a mistake',
  edited: 'then it was edited',
  outranked: 'a more trusted source says otherwise',
  merged: 'merged as a duplicate',
};

export function Versions({ memory }: { memory: Memory }): ReactNode {
  const query = useRead(`${usePlace().route}/memories/${memory.id}/history`, History);
  return (
    <Section title="Versions">
      <Loaded query={query}>
        {({ items }) => {
          const at = items.findIndex(({ id }) => id === memory.id);
          const near = items.slice(Math.max(0, at - REACH), at + REACH + 1);
          return (
            <>
              <Timeline versions={near} own={memory} now={query.dataUpdatedAt} />
              {near.length < items.length && (
                <p className="quiet">
                  The nearest {near.length} of {number(items.length)}.
                </p>
              )}
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}

function Timeline({
  versions,
  own,
  now,
}: {
  versions: Memory[];
  own: Memory;
  now: number;
}): ReactNode {
  const place = usePlace();
  const endOf = ({ validTo, expiresAt }: Memory): number =>
    validTo === null
      ? Math.min(now, expiresAt === null ? now : Date.parse(expiresAt))
      : Date.parse(validTo);
  const starts = versions.map(({ validFrom }) => Date.parse(validFrom));
  const [first, last] = [Math.min(...starts), Math.max(now, ...starts)];
  const along = scaleUtc([first, last], [0, 100]);
  const ticks = along.ticks(4).filter((tick) => along(tick) > 20 && along(tick) < 86);
  return (
    <div className="card timeline">
      <ol>
        {versions.map((version) => {
          const from = along(Date.parse(version.validFrom));
          const isOwn = version.id === own.id;
          return (
            <li key={version.id} aria-current={isOwn}>
              {isOwn ? (
                <span className="words" dir="auto">
                  {clipped(version.content, 160)}
                </span>
              ) : (
                <Link className="words" dir="auto" to={place.link(`/memories/${version.id}`)}>
                  {clipped(version.content, 160)}
                </Link>
              )}
              <span className="track" aria-hidden="true">
                <i
                  style={{
                    left: `min(${from}%, 100% - 8px)`,
                    width: `${Math.max(0, along(endOf(version)) - from)}%`,
                  }}
                />
              </span>
              <span className="quiet">
                {capitalised(heldFor(version))}
                {version.supersededReason && `: ${ENDINGS[version.supersededReason]}`}
                {version.status === 'forgotten' && ' (forgotten)'}
              </span>
            </li>
          );
        })}
      </ol>
      <div className="axis" aria-hidden="true">
        <span>{day(new Date(first).toISOString())}</span>
        {ticks.map((tick) => (
          <span key={tick.getTime()} className="tick" style={{ left: `${along(tick)}%` }}>
            {along.tickFormat()(tick)}
          </span>
        ))}
        <span>{last > now ? day(new Date(last).toISOString()) : 'Now'}</span>
      </div>
    </div>
  );
}
