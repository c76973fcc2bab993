import { expect, it } from 'vitest';
import { layOut, MOST_NODES } from './layout.js';

const entity = (id: string) => ({ id, name: id, kind: 'thing' as const, memoryIds: [] });
const relation = (subject: string, object: string, name = 'knows') => ({
  subject,
  relation: name,
  object,
  memoryIds: [],
});

it('keeps the best connected of too many entities, apart and inside its box', () => {
  const entities = Array.from({ length: 200 }, (_, index) => entity(`e${index}`));
  const { nodes, edges, box } = layOut({
    entities,
    relations: [relation('e199', 'e198')],
    truncated: false,
  });
  const [left, top, width, height] = box;

  expect(nodes).toHaveLength(MOST_NODES);
  expect(edges).toMatchObject([{ from: { id: 'e199' }, to: { id: 'e198' } }]);
  for (const node of nodes) {
    expect(node.x > left && node.x < left + width && node.y > top && node.y < top + height).toBe(
      true,
    );
    const touching = nodes.filter(
      ({ x, y, radius }) => Math.hypot(x - node.x, y - node.y) < radius + node.radius,
    );
    expect(touching).toEqual([node]);
  }
});

it('draws one arrow between two entities, named only for what runs its way', () => {
  const relations = [
    relation('a', 'b'),
    relation('a', 'b', 'hired'),
    relation('b', 'a', 'owes'),
    relation('a', 'a'),
  ];
  const { edges } = layOut({ entities: [entity('a'), entity('b')], relations, truncated: false });
  expect(edges).toMatchObject([{ from: { id: 'a' }, relations: ['knows', 'hired'] }]);
});
