import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Field } from './fields.js';
import { day } from './format.js';

const DAY_MS: number = 86_400_000;
/** A slider passes many days on its way, and a typed year passes through the first centuries. */
const SETTLE_MS: number = 200;

const daysOf = (date: string): number => Math.floor(Date.parse(date) / DAY_MS);
const dateOf = (days: number): string => new Date(days * DAY_MS).toISOString().slice(0, 10);

/** A date from an address, or empty for the present. */
export function dateIn(given: string | null): string {
  return given !== null && /^\d{4}-\d\d-\d\d$/.test(given) && !Number.isNaN(daysOf(given))
    ? given
    : '';
}

interface Props {
  /** Empty for the present. */
  value: string;
  /** Where the slider begins. Without it there is none. */
  earliest: string | undefined;
  onChange: (date: string) => void;
}

export function DateControl({ value, earliest, onChange }: Props): ReactNode {
  const [today] = useState(() => Math.floor(Date.now() / DAY_MS));
  const [draft, setDraft] = useState<string | null>(null);
  const settle = useEffectEvent((date: string) => {
    onChange(date);
    setDraft(null);
  });
  useEffect(() => {
    if (draft === null) return undefined;
    const timer = setTimeout(() => {
      settle(draft);
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
    };
  }, [draft]);

  const shown = draft ?? value;
  const first = earliest === undefined ? today : daysOf(earliest);
  return (
    <div className="date-control">
      <Field label="Held true on">
        <input
          type="date"
          max="9999-12-31"
          value={shown}
          onChange={({ target }) => {
            setDraft(target.value);
          }}
        />
      </Field>
      {first < today && (
        <div className="slider">
          <span className="quiet">{day(dateOf(first))}</span>
          <input
            type="range"
            aria-label="Move through time"
            aria-valuetext={shown === '' ? 'Now' : day(shown)}
            min={first}
            max={today}
            value={shown === '' ? today : daysOf(shown)}
            onChange={({ target: { valueAsNumber: days } }) => {
              setDraft(days < today ? dateOf(days) : '');
            }}
          />
        </div>
      )}
      <button
        type="button"
        aria-disabled={shown === ''}
        onClick={() => {
          setDraft('');
        }}
      >
        Now
      </button>
    </div>
  );
}
