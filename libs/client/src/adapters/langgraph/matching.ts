import type { ListNamespacesOperation, MatchCondition } from '@langchain/langgraph-checkpoint';
import { isList, isObject } from '../../json.js';

type Test = (value: unknown, operand: unknown) => boolean;

function equals(a: unknown, b: unknown): boolean {
  if (isList(a) && isList(b))
    return a.length === b.length && a.every((each, index) => equals(each, b[index]));
  if (!isObject(a) || !isObject(b)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => equals(a[key], b[key]));
}

/** Two texts that are no numbers, such as dates, compare as texts. */
function order(a: unknown, b: unknown): number {
  const gap = Number(a) - Number(b);
  if (!Number.isNaN(gap) || typeof a !== 'string' || typeof b !== 'string') return gap;
  return Number(a > b) - Number(a < b);
}

const isIn: Test = (value, list) => isList(list) && list.some((each) => equals(value, each));

const OPERATORS: ReadonlyMap<string, Test> = new Map<string, Test>([
  ['$eq', equals],
  ['$ne', (value, operand) => !equals(value, operand)],
  ['$gt', (value, operand) => order(value, operand) > 0],
  ['$gte', (value, operand) => order(value, operand) >= 0],
  ['$lt', (value, operand) => order(value, operand) < 0],
  ['$lte', (value, operand) => order(value, operand) <= 0],
  ['$in', isIn],
  ['$nin', (value, operand) => !isIn(value, operand)],
]);

export function passes(value: Record<string, unknown>, filter: Record<string, unknown>): boolean {
  return Object.entries(filter).every(([field, wanted]) =>
    isObject(wanted) && Object.keys(wanted).every((name) => OPERATORS.has(name))
      ? Object.entries(wanted).every(([name, operand]) =>
          OPERATORS.get(name)?.(value[field], operand),
        )
      : equals(value[field], wanted),
  );
}

function meets(namespace: readonly string[], { matchType, path }: MatchCondition): boolean {
  const start = matchType === 'prefix' ? 0 : namespace.length - path.length;
  return (
    path.length <= namespace.length &&
    path.every((label, index) => label === '*' || label === namespace[start + index])
  );
}

export function namespacesAmong(
  all: readonly string[][],
  { matchConditions = [], maxDepth, offset, limit }: ListNamespacesOperation,
): string[][] {
  const matching = all
    .filter((namespace) => matchConditions.every((condition) => meets(namespace, condition)))
    .map((namespace) => namespace.slice(0, maxDepth));
  // LangGraph allows no colon in a label, and its own store sorts so.
  return [...new Map(matching.map((namespace) => [namespace.join(':'), namespace]))]
    .sort(([a], [b]) => a.localeCompare(b))
    .slice(offset, offset + limit)
    .map(([, namespace]) => namespace);
}
