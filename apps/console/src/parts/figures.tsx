import type { ReactNode } from 'react';

/** A share between 0 and 1. Its number is always written beside it. */
export function Bar({ share }: { share: number }): ReactNode {
  return (
    <span className="bar" aria-hidden="true">
      <i style={{ width: `${share * 100}%` }} />
    </span>
  );
}

/** Names and their values. One with no value is left out. */
export function Facts({
  facts,
  look = 'facts',
}: {
  facts: readonly (readonly [string, ReactNode])[];
  look?: 'facts' | 'tiles';
}): ReactNode {
  return (
    <dl className={look}>
      {facts.map(([name, value]) =>
        value === null || value === false || value === undefined ? null : (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ),
      )}
    </dl>
  );
}
