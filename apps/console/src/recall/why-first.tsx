import type { ReactNode } from 'react';
import type { Result } from '#contracts';
import { capitalised, clipped } from '../parts/format.js';
import { Section } from '../parts/heading.js';
import { compare } from './compare.js';
import { FACTORS } from './meanings.js';

export function WhyFirst({
  first,
  second,
}: {
  first: Result;
  second: Result | undefined;
}): ReactNode {
  const differences = compare(first.explain, second?.explain);
  const widest = Math.max(...differences.map(({ ratio }) => Math.abs(Math.log(ratio))));
  const isBehind = second && second.score > first.score;
  return (
    <Section title="Why the first result won">
      <div className="card stack">
        <p>
          <q className="words" dir="auto">
            {clipped(first.content, 140)}
          </q>{' '}
          <span className="quiet">{second ? 'came ahead of' : 'was the only result'}</span>{' '}
          {second && (
            <q className="words" dir="auto">
              {clipped(second.content, 140)}
            </q>
          )}
        </p>
        {isBehind && (
          <p className="quiet">The query asks several things, and their results take turns.</p>
        )}
        {differences.length === 0 && <p className="quiet">They are all but equal.</p>}
        <ul className="reasons" aria-label="Its factors, over those of the second result">
          {differences.map(({ name, ratio, isRivals }) => (
            <li key={name}>
              <span>
                {capitalised(`${isRivals ? 'the second: ' : ''}${FACTORS[name] ?? name}`)}
              </span>
              <span className="lean" aria-hidden="true">
                <i
                  className={ratio > 1 ? 'for' : 'against'}
                  style={{ width: `${(50 * Math.abs(Math.log(ratio))) / widest}%` }}
                />
              </span>
              <span className="figure">
                <b>×{ratio.toFixed(2)}</b>{' '}
                <span className="quiet">{ratio > 1 ? 'for it' : 'against it'}</span>
              </span>
            </li>
          ))}
        </ul>
      </div>
    </Section>
  );
}
