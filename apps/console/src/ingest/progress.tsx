import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Ingestion, type IngestionStatus } from '#contracts';
import { useWrite } from '../api/queries.js';
import { request } from '../api/request.js';
import { capitalised, clipped } from '../parts/format.js';
import { Section } from '../parts/heading.js';
import { Failure, Loaded } from '../parts/states.js';
import { useAccess } from '../shell/access.js';
import { usePlace } from '../shell/place.js';
import { Candidates } from './candidates.js';
import { followAfresh, type Report, statusOf, useFollowed } from './follow.js';
import { Stages } from './stages.js';
import type { Upload } from './upload.js';

const STATUSES = {
  pending: ['', 'Under way'],
  done: ['good', 'Done'],
  partial: ['warn', 'Partly failed'],
  failed: ['bad', 'Failed'],
} as const;

export function IngestionBadge({ status }: { status: IngestionStatus }): ReactNode {
  const [tone, name] = STATUSES[status];
  return <span className={`badge ${tone}`}>{name}</span>;
}

export function causesOf(errors: Ingestion['errors']): string[] {
  return [
    ...new Set(errors.map(({ stage, message }) => `${capitalised(stage)}: ${clipped(message)}`)),
  ].slice(0, 5);
}

export function Progress({ upload }: { upload: Upload }): ReactNode {
  const place = usePlace();
  const { mayRead } = useAccess();
  return (
    <Loaded query={useFollowed(place.route, upload.begun)}>
      {(reports) => (
        <div className="sections">
          <Section
            title="Progress"
            tools={
              <>
                <span role="status">
                  <IngestionBadge status={statusOf(reports)} />
                </span>
                {mayRead && (
                  <Link className="button" to={place.link('/memories')}>
                    See the memories
                  </Link>
                )}
              </>
            }
          >
            <div className="card">
              <Stages reports={reports} upload={upload} />
            </div>
            <Stopped
              reports={reports.filter(({ status }) => status === 'failed' || status === 'partial')}
            />
          </Section>
          {mayRead && <Candidates reports={reports} />}
        </div>
      )}
    </Loaded>
  );
}

function Stopped({ reports }: { reports: readonly Report[] }): ReactNode {
  const { route } = usePlace();
  const { mayWrite } = useAccess();
  const retry = useWrite(async () => {
    for (const { id } of reports)
      await request('POST', `${route}/ingestions/${id}/retry`, Ingestion);
    await followAfresh(route);
  });
  if (reports.length === 0) return null;
  return (
    <>
      <div className="notice bad row apart">
        <div>
          {causesOf(reports.flatMap(({ errors }) => errors)).map((cause) => (
            <p key={cause}>{cause}</p>
          ))}
          <p>The messages are stored and searchable all the same.</p>
        </div>
        {mayWrite && (
          <button
            disabled={retry.isPending}
            onClick={() => {
              retry.mutate();
            }}
          >
            Retry
          </button>
        )}
      </div>
      {retry.error && <Failure error={retry.error} />}
    </>
  );
}
