import type { ReactNode } from 'react';
import { clipped } from '../parts/format.js';
import type { Drawing, Edge } from './layout.js';

/** Past this many, only the chosen entity's edges are named. */
const MOST_NAMED: number = 24;

export const inWords = (relation: string): string => relation.replaceAll('_', ' ');

interface Props {
  drawing: Drawing;
  chosen: string | null;
  onChoose: (id: string | null) => void;
}

/** On a phone it is wider than its frame. */
function centre(svg: SVGSVGElement | null): void {
  const frame = svg?.parentElement;
  if (frame) frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
}

export function GraphDrawing({
  drawing: { nodes, edges, box },
  chosen,
  onChoose,
}: Props): ReactNode {
  const own = edges.filter(({ from, to }) => from.id === chosen || to.id === chosen);
  const lit = chosen === null ? edges : own;
  return (
    <svg ref={centre} className="graph" viewBox={box.join(' ')} role="group" aria-label="Entities">
      <marker
        id="arrow"
        viewBox="0 0 8 8"
        refX="7"
        refY="4"
        markerWidth="8"
        markerHeight="8"
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 0 8 4 0 8Z" />
      </marker>
      <g aria-hidden="true">
        {edges.map((edge, index) => (
          <Line key={index} edge={edge} isLit={own.includes(edge)} />
        ))}
        {lit.length <= MOST_NAMED &&
          lit.map(({ from, to, relations }, index) => (
            <text
              key={index}
              className="relation"
              x={0.45 * from.x + 0.55 * to.x}
              y={0.45 * from.y + 0.55 * to.y + 4}
            >
              {clipped(relations.map(inWords).join(', '), 22)}
            </text>
          ))}
      </g>
      {nodes.map(({ id, name, kind, x, y, radius }) => {
        const toggle = (): void => {
          onChoose(id === chosen ? null : id);
        };
        return (
          <g
            key={id}
            className={`node ${kind}`}
            transform={`translate(${x} ${y})`}
            role="button"
            tabIndex={0}
            aria-label={`${name}, ${kind}`}
            aria-pressed={id === chosen}
            onClick={toggle}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' && event.key !== ' ') return;
              event.preventDefault();
              toggle();
            }}
          >
            <circle className="halo" r={radius + 5} />
            <circle r={radius} />
            <text y={radius + 18}>{clipped(name, 20)}</text>
          </g>
        );
      })}
    </svg>
  );
}

function Line({ edge: { from, to }, isLit }: { edge: Edge; isLit: boolean }): ReactNode {
  const short = (to.radius + 4) / Math.hypot(to.x - from.x, to.y - from.y);
  const [x, y] = [to.x - (to.x - from.x) * short, to.y - (to.y - from.y) * short];
  return (
    <line
      className={isLit ? 'lit' : undefined}
      x1={from.x}
      y1={from.y}
      x2={x}
      y2={y}
      markerEnd="url(#arrow)"
    />
  );
}
