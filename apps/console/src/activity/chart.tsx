import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import type { UsageDay } from '#contracts';
import { compact, day, number } from '../parts/format.js';

export interface Series {
  readonly name: string;
  readonly valueOf: (day: UsageDay) => number;
}

interface Props {
  title: string;
  days: readonly UsageDay[];
  /** Stacked, the first lowest. */
  series: readonly Series[];
  /** Said in place of bars when there are none. */
  empty: string;
  isMoney?: boolean;
}

const money = (amount: number): string =>
  amount.toLocaleString(
    'en',
    amount < 1
      ? { maximumSignificantDigits: 2 }
      : { minimumFractionDigits: 2, maximumFractionDigits: 2 },
  );

export function Chart({ title, days, series, empty, isMoney }: Props): ReactNode {
  const written = isMoney ? money : number;
  const totalOf = (each: UsageDay): number =>
    series.reduce((sum, { valueOf }) => sum + valueOf(each), 0);
  const sumOf = (valueOf: Series['valueOf']): number =>
    days.reduce((sum, each) => sum + valueOf(each), 0);
  const most = Math.max(...days.map(totalOf));
  const height = scaleLinear([0, most], [0, 100]).nice(3);
  const ticks = height.ticks(3).filter((tick) => isMoney === true || Number.isInteger(tick));
  const describe = (each: UsageDay): string =>
    `${day(each.day)}: ${series.map(({ name, valueOf }) => `${name} ${written(valueOf(each))}`).join(', ')}`;
  return (
    <figure className="card chart">
      <figcaption className="row apart">
        <h3>{title}</h3>
        <span className="marks">
          {series.map(({ name, valueOf }, index) => (
            <span key={name} className={`kind series-${index}`}>
              {name} <b>{written(sumOf(valueOf))}</b>
            </span>
          ))}
        </span>
      </figcaption>
      {most === 0 ? (
        <p className="plot none quiet">{empty}</p>
      ) : (
        <div className="plot">
          {ticks.map((tick) => (
            <span
              key={tick}
              aria-hidden="true"
              className="rule"
              style={{ bottom: `${height(tick)}%` }}
            >
              {compact(tick)}
            </span>
          ))}
          {days.map((each) => (
            <div
              key={each.day}
              className="day"
              title={describe(each)}
              {...(totalOf(each) > 0 ? { role: 'img' } : { 'aria-hidden': true })}
            >
              {series.map(({ name, valueOf }, index) => (
                <i
                  key={name}
                  className={`series-${index}`}
                  style={{ height: `${height(valueOf(each))}%` }}
                />
              ))}
            </div>
          ))}
        </div>
      )}
      <p className="row apart quiet days" aria-hidden="true">
        <span>{days[0] && day(days[0].day)}</span>
        <span>Today</span>
      </p>
    </figure>
  );
}
