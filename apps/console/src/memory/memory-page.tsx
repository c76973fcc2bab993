import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { Memory } from '#contracts';
import { useRead } from '../api/queries.js';
import { MemoryActions } from '../memories/memory-actions.js';
import { Marks, Status, wordsOf } from '../memories/memory-row.js';
import { clipped } from '../parts/format.js';
import { Heading } from '../parts/heading.js';
import { Loaded } from '../parts/states.js';
import { usePlace } from '../shell/place.js';
import { Details, Strength } from './details.js';
import { Links } from './links.js';
import { Sources } from './sources.js';
import { Versions } from './versions.js';

const TITLE_CHARACTERS: number = 300;

export function MemoryPage(): ReactNode {
  const place = usePlace();
  const { id = '' } = useParams();
  const query = useRead(`${place.route}/memories/${encodeURIComponent(id)}`, Memory);
  return (
    <>
      <Link className="back" to={place.link('/memories')}>
        ← Memories
      </Link>
      {query.isError && <Heading title="Memory" />}
      <Loaded query={query}>
        {(memory) => (
          <>
            {/* Not its words: a title goes into the browser's history, which no erasure reaches. */}
            <title>Memory · Annals</title>
            <div className="heading">
              <div>
                <h1 dir="auto">{clipped(wordsOf(memory), TITLE_CHARACTERS)}</h1>
                <p className="marks">
                  <Status status={memory.status} />
                  <Marks memory={memory} />
                </p>
              </div>
              <MemoryActions memory={memory} isOnPage />
            </div>
            {wordsOf(memory).length > TITLE_CHARACTERS && (
              <details>
                <summary>All of its words</summary>
                <p className="words" dir="auto">
                  {wordsOf(memory)}
                </p>
              </details>
            )}
            {memory.quarantineReason !== null && (
              <p className="notice warn">{memory.quarantineReason}</p>
            )}
            <div className="columns">
              <div className="sections">
                <Sources memory={memory} />
                <Versions memory={memory} />
              </div>
              <div className="sections">
                <Strength memory={memory} />
                <Links memory={memory} />
                <Details memory={memory} />
              </div>
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}
