import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Ingestion } from '#contracts';
import { useWrite } from '../api/queries.js';
import { request } from '../api/request.js';
import { Failure } from '../parts/states.js';
import { usePlace } from '../shell/place.js';
import { sampleRequests } from './sample.js';
import type { Upload } from './upload.js';

export function SampleButton(): ReactNode {
  const place = usePlace().at('sample');
  const navigate = useNavigate();
  const send = useWrite(async () => {
    const upload: Upload = { begun: [], resent: 0, unsent: 0 };
    for (const body of sampleRequests(Date.now()))
      upload.begun.push(await request('POST', `${place.route}/ingest`, Ingestion, { body }));
    await navigate(place.link('/ingest'), { state: upload });
  });
  return (
    <>
      <button
        className="primary"
        disabled={send.isPending}
        onClick={() => {
          send.mutate();
        }}
      >
        Try a sample conversation
      </button>
      {send.error && <Failure error={send.error} />}
    </>
  );
}
