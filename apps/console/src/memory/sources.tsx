import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { Evidence, type Excerpt, type Memory } from '#contracts';
import { usePage } from '../api/pages.js';
import { day } from '../parts/format.js';
import { Section } from '../parts/heading.js';
import { Paged } from '../parts/paged.js';
import { Verdict } from '../parts/verdict.js';
import { usePlace } from '../shell/place.js';
import { piecesOf, shortened } from './highlight.js';

const REACH: number = 240;

export function Sources({ memory }: { memory: Memory }): ReactNode {
  const page = usePage(`${usePlace().route}/memories/${memory.id}/evidence`, Evidence, {
    limit: 3,
  });
  return (
    <Section title="Where it came from">
      <Paged of="sources" page={page} empty={null}>
        {(items) =>
          items.map(({ id, origin, excerpts, verdict }) => (
            <div key={id} className="sheet source">
              {excerpts.map((excerpt) => (
                <Conversation key={excerpt.sessionId} excerpt={excerpt} />
              ))}
              <div className="foot">
                {origin === 'remembered' || origin === 'imported' ? (
                  <p className="quiet">
                    It was given word for word, so there was nothing to verify.
                  </p>
                ) : verdict ? (
                  <Verdict ruling={verdict} />
                ) : (
                  <p className="quiet">
                    It was taken word for word as it came in, and met no verifier.
                  </p>
                )}
              </div>
            </div>
          ))
        }
      </Paged>
    </Section>
  );
}

function Conversation({ excerpt: { sessionId, messages } }: { excerpt: Excerpt }): ReactNode {
  const cited = messages.find(({ quotes }) => quotes.length > 0);
  return (
    <div>
      <p className="row apart quiet top">
        <span>
          Session{' '}
          <Link to={usePlace().link('/memories', { sessionId, status: 'all' })}>{sessionId}</Link>
        </span>
        {cited && (
          <span>
            {day(cited.timestamp)}
            {cited.timeAssumed && ', assumed'}
          </span>
        )}
      </p>
      <ol className="turns">
        {messages.map((message, index) => (
          <Turn key={index} message={message} />
        ))}
      </ol>
    </div>
  );
}

function Turn({ message }: { message: Excerpt['messages'][number] }): ReactNode {
  const [isWhole, setIsWhole] = useState(false);
  const pieces = piecesOf(message.content, message.quotes);
  const short = shortened(pieces, REACH);
  return (
    <li className={message.quotes.length > 0 ? 'cited' : undefined}>
      <b>{message.name ?? (message.origin === 'human' ? 'user' : message.origin)}</b>
      <p dir="auto">
        {(isWhole ? pieces : short).map(({ text, isQuoted }, index) =>
          isQuoted ? <mark key={index}>{text}</mark> : text,
        )}{' '}
        {message.revised && <span className="badge">Revised since</span>}
        {short.some((piece, index) => piece !== pieces[index]) && (
          <button
            className="plain"
            onClick={() => {
              setIsWhole(!isWhole);
            }}
          >
            {isWhole ? 'Show less' : 'Show all'}
          </button>
        )}
      </p>
    </li>
  );
}
