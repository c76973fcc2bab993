import type { ReactNode } from 'react';
import { Ingestion, Parked } from '#contracts';
import { usePage } from '../api/pages.js';
import { useWrite } from '../api/queries.js';
import { request } from '../api/request.js';
import { causesOf, IngestionBadge } from '../ingest/progress.js';
import { moment } from '../parts/format.js';
import { Paged } from '../parts/paged.js';
import { Failure } from '../parts/states.js';
import { useOverlays } from '../shell/overlays.js';

export function ParkedWork(): ReactNode {
  const page = usePage('v1/parked', Parked, { limit: 10 }, { everyMs: 5000 });
  return (
    <Paged of="parked work" page={page} empty={<p className="card quiet">Nothing is parked.</p>}>
      {(items) => (
        <ul className="sheet rows">
          {items.map((parked) => (
            <Row key={parked.id} parked={parked} />
          ))}
        </ul>
      )}
    </Paged>
  );
}

function Row({
  parked: { id, profileId, namespace, status, errors, acceptedAt },
}: {
  parked: Parked;
}): ReactNode {
  const { notify } = useOverlays();
  const steer = useWrite(async (how: 'retry' | 'cancel') => {
    await request('POST', `v1/parked/${profileId}/${id}/${how}`, Ingestion);
    notify(how === 'retry' ? 'It is being tried again.' : 'Given up. Its messages stay.');
  });
  return (
    <li className="memory">
      <div>
        {causesOf(errors).map((cause) => (
          <p key={cause}>{cause}</p>
        ))}
        <p className="marks">
          <IngestionBadge status={status} />
          <span>{namespace}</span>
          <span title={profileId}>
            profile <code>{profileId.slice(0, 8)}</code>
          </span>
          <span>{moment(acceptedAt)}</span>
        </p>
        {steer.error && <Failure error={steer.error} />}
      </div>
      <div className="row actions">
        <button
          disabled={steer.isPending}
          onClick={() => {
            steer.mutate('retry');
          }}
        >
          Retry
        </button>
        <button
          className="plain"
          disabled={steer.isPending}
          onClick={() => {
            steer.mutate('cancel');
          }}
        >
          Give up
        </button>
      </div>
    </li>
  );
}
