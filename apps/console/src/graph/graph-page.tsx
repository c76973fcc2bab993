import { type ReactNode, useMemo } from 'react';
import { Graph } from '#contracts';
import { useRead } from '../api/queries.js';
import { withQuery } from '../api/request.js';
import { MemoryLink } from '../memories/memory-row.js';
import { Field, oneOf, Select, submitting, useDraft } from '../parts/fields.js';
import { capitalised, counted } from '../parts/format.js';
import { Heading, Scroller, Section } from '../parts/heading.js';
import { Empty, Loaded } from '../parts/states.js';
import { useParameters, usePlace } from '../shell/place.js';
import { GraphDrawing, inWords } from './drawing.js';
import { type Entity, layOut } from './layout.js';

const HOPS = ['1', '2', '3'] as const;
const KINDS = Graph.shape.entities.element.shape.kind.options;
const MOST_LISTED: number = 12;

export function GraphPage(): ReactNode {
  const [parameters, change] = useParameters();
  const [entity, hops] = [parameters.get('entity') ?? '', oneOf(HOPS, parameters.get('hops'))];
  const [draft, setDraft] = useDraft(entity);
  const path = withQuery(`${usePlace().route}/graph`, entity ? { entity, hops } : {});
  const query = useRead(path, Graph, { keepsLast: true });
  return (
    <>
      <Heading
        title="Graph"
        lead={
          entity ? (
            <>
              What the active memories say around <b>{entity}</b>.
            </>
          ) : (
            'Who and what the latest active memories speak of.'
          )
        }
      />
      <form
        role="search"
        className="row fields"
        onSubmit={submitting(() => {
          change({ entity: draft.trim(), chosen: null });
        })}
      >
        <div className="row fields grows joined">
          <Field label="Start from a name" grows>
            <input
              type="search"
              value={draft}
              onChange={({ target }) => {
                setDraft(target.value);
              }}
            />
          </Field>
          <button>Draw</button>
        </div>
        <Select
          label="Steps away"
          value={hops}
          options={HOPS}
          disabled={!entity}
          onChange={(next) => {
            change({ hops: next });
          }}
        />
        {entity && (
          <button
            type="button"
            onClick={() => {
              change({ entity: null, chosen: null });
            }}
          >
            Show the latest
          </button>
        )}
      </form>
      <Loaded query={query}>
        {(graph) =>
          graph.entities.length > 0 ? (
            <Drawn graph={graph} />
          ) : (
            <Empty
              title="Nothing to draw"
              lead={
                entity
                  ? 'No active memory has that name.'
                  : 'People, places and things show here once a memory names them.'
              }
            />
          )
        }
      </Loaded>
    </>
  );
}

function Drawn({ graph }: { graph: Graph }): ReactNode {
  const [parameters, change] = useParameters();
  const drawing = useMemo(() => layOut(graph), [graph]);
  const chosen = graph.entities.find(({ id }) => id === parameters.get('chosen'));
  return (
    <div className="columns">
      <div className="stack">
        <Scroller label="The graph">
          <GraphDrawing
            drawing={drawing}
            chosen={chosen?.id ?? null}
            onChoose={(id) => {
              change({ chosen: id });
            }}
          />
        </Scroller>
        <p className="marks">
          {KINDS.map((kind) => (
            <span key={kind} className={`kind ${kind}`}>
              {capitalised(kind)}
            </span>
          ))}
        </p>
        {(graph.truncated || drawing.nodes.length < graph.entities.length) && (
          <p className="quiet">
            There is more than these {drawing.nodes.length}. Start from a name to see its part.
          </p>
        )}
      </div>
      <div className="sections">
        {chosen && <Chosen entity={chosen} />}
        <Relations graph={graph} of={chosen?.id} />
      </div>
    </div>
  );
}

function Chosen({ entity: { name, kind, memoryIds } }: { entity: Entity }): ReactNode {
  const [, change] = useParameters();
  return (
    <Section
      title={name}
      tools={
        <button
          onClick={() => {
            change({ entity: name });
          }}
        >
          Start here
        </button>
      }
    >
      <p className="quiet">
        {capitalised(kind)}, in {counted(memoryIds.length, 'memory', 'memories')} here
      </p>
      <ul className="related">
        {memoryIds.slice(0, MOST_LISTED).map((id) => (
          <li key={id}>
            <MemoryLink id={id} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Relations({ graph, of }: { graph: Graph; of: string | undefined }): ReactNode {
  const names = new Map(graph.entities.map(({ id, name }) => [id, name]));
  const relations = graph.relations.filter(
    ({ subject, object }) => !of || subject === of || object === of,
  );
  const more = relations.length - MOST_LISTED;
  return (
    <Section title="Relations">
      <ul className="related">
        {relations.slice(0, MOST_LISTED).map(({ subject, relation, object }, index) => (
          <li key={index}>
            <span>
              {names.get(subject) ?? subject} <i className="quiet">{inWords(relation)}</i>{' '}
              {names.get(object) ?? object}
            </span>
          </li>
        ))}
      </ul>
      <p className="quiet">
        {relations.length === 0 ? 'None is stated. ' : more > 0 && `And ${more} more. `}
        {!of && 'Choose an entity to see its memories.'}
      </p>
    </Section>
  );
}
