import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Result } from '#contracts';
import { Bar } from '../parts/figures.js';
import { capitalised, clipped, day } from '../parts/format.js';
import { Scroller } from '../parts/heading.js';
import { usePlace } from '../shell/place.js';
import { isNoticeable } from './compare.js';
import { CHANNELS, FACTORS } from './meanings.js';

export function Results({ results }: { results: Result[] }): ReactNode {
  return (
    <Scroller label="Results, and their rank in each channel">
      <table className="results">
        <thead>
          <tr>
            <th>Result</th>
            <th>Score</th>
            {Object.entries(CHANNELS).map(([channel, [name, finds]]) => (
              <th key={channel} className="rank" title={`${channel}: rank by ${finds}`}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {results.map((result) => (
            <Row key={result.id} result={result} />
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function Row({ result }: { result: Result }): ReactNode {
  const place = usePlace();
  const { id, kind, content, type, speaker, origin, timestamp, score, outdated, explain } = result;
  const adjustments = Object.entries(explain?.adjustments ?? {}).filter(([, factor]) =>
    isNoticeable(factor),
  );
  return (
    <tr>
      <th scope="row">
        {kind === 'memory' ? (
          <Link className="words" dir="auto" to={place.link(`/memories/${id}`)}>
            {clipped(content)}
          </Link>
        ) : (
          <span className="words" dir="auto">
            {clipped(content)}
          </span>
        )}
        <p className="marks">
          {outdated && <span className="badge warn">Outdated</span>}
          <span className={`kind ${type ?? ''}`}>{capitalised(type ?? kind)}</span>
          <span>{speaker ?? origin}</span>
          <span>{day(timestamp)}</span>
        </p>
        <p className="marks factors">
          {adjustments.map(([name, factor]) => (
            <code key={name} title={FACTORS[name]}>
              {name} ×{factor.toFixed(2)}
            </code>
          ))}
        </p>
      </th>
      <td className="score">
        {score.toFixed(2)}
        <Bar share={score} />
      </td>
      {Object.keys(CHANNELS).map((channel) => {
        const standing = explain?.channels[channel];
        return (
          <td key={channel} className="rank">
            {standing ? (
              <span
                className={standing.rank === 1 ? 'best' : undefined}
                title={`Score ${standing.score}`}
              >
                {standing.rank}
              </span>
            ) : (
              <i role="img" aria-label="unlisted" />
            )}
          </td>
        );
      })}
    </tr>
  );
}
