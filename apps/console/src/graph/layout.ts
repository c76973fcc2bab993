import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import type { Graph } from '#contracts';

/** More than this cannot be read. */
export const MOST_NODES: number = 50;
const TICKS: number = 150;
const GOLDEN_ANGLE: number = Math.PI * (3 - Math.sqrt(5));
const MARGIN = { x: 80, y: 44 } as const;
const LEAST = { width: 640, height: 440 } as const;

export type Entity = Graph['entities'][number];

export interface Node extends Entity {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

export interface Edge {
  readonly from: Node;
  readonly to: Node;
  readonly relations: string[];
}

export interface Drawing {
  readonly nodes: Node[];
  readonly edges: Edge[];
  readonly box: readonly [left: number, top: number, width: number, height: number];
}

/** The best connected entities, settled at once: the same graph is always drawn alike, and nothing moves. */
export function layOut({ entities, relations }: Graph): Drawing {
  const degrees = new Map<string, number>();
  for (const id of relations.flatMap(({ subject, object }) => [subject, object]))
    degrees.set(id, (degrees.get(id) ?? 0) + 1);
  const weightOf = ({ id, memoryIds }: Entity): number =>
    2 * (degrees.get(id) ?? 0) + memoryIds.length;
  const nodes = entities
    .toSorted((a, b) => weightOf(b) - weightOf(a))
    .slice(0, MOST_NODES)
    .map((entity, index) => ({
      ...entity,
      // On a wide spiral, from which springs untangle better than from a huddle.
      x: 120 * Math.sqrt(index) * Math.cos(index * GOLDEN_ANGLE),
      y: 120 * Math.sqrt(index) * Math.sin(index * GOLDEN_ANGLE),
      radius: Math.min(18, 5 + 2 * Math.sqrt(weightOf(entity))),
    }));

  const byId = new Map(nodes.map((node) => [node.id, node]));
  const edges = new Map<string, Edge>();
  for (const { subject, relation, object } of relations) {
    const [from, to] = [byId.get(subject), byId.get(object)];
    if (!from || !to || from === to) continue;
    const pair = JSON.stringify([subject, object].sort());
    const edge = edges.get(pair) ?? { from, to, relations: [] };
    if (edge.from === from) edge.relations.push(relation);
    edges.set(pair, edge);
  }

  const links = [...edges.values()].map(({ from, to }) => ({ source: from, target: to }));
  // What is tied to nothing would otherwise drift far off.
  const pull = ({ id }: Node): number => (degrees.has(id) ? 0.06 : 0.14);
  forceSimulation(nodes)
    .force('edges', forceLink(links).distance(110))
    .force('apart', forceManyBody().strength(-700))
    .force('x', forceX<Node>().strength(pull))
    .force(
      'y',
      forceY<Node>().strength((node) => 1.6 * pull(node)),
    )
    .stop()
    .tick(TICKS)
    // Room for the labels comes last, since nodes that cannot pass each other stay tangled.
    .force('labels', forceCollide(46))
    .alpha(0.3)
    .tick(TICKS);
  const [left, width] = spanOf(
    nodes.map(({ x }) => x),
    MARGIN.x,
    LEAST.width,
  );
  const [top, height] = spanOf(
    nodes.map(({ y }) => y),
    MARGIN.y,
    LEAST.height,
  );
  return { nodes, edges: [...edges.values()], box: [left, top, width, height] };
}

function spanOf(places: number[], margin: number, least: number): [start: number, size: number] {
  const [low, high] = [Math.min(0, ...places), Math.max(0, ...places)];
  const size = Math.max(least, high - low + 2 * margin);
  return [(low + high - size) / 2, size];
}
