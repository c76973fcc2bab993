import { BaseStore, type Operation, type OperationResults } from '@langchain/langgraph-checkpoint';
import type { ProfileClient } from '../../routes/profile.js';
import { type Forgiving, report } from '../carry-on.js';
import { Items } from './items.js';
import { namespacesAmong } from './matching.js';

const TIMEOUT_MS: number = 10_000;

type Step = 'get' | 'put' | 'delete' | 'search' | 'listNamespaces';

export interface StoreOptions extends Forgiving<Step> {
  /** For each request: 10,000 by default. */
  readonly timeoutMs?: number;
  /** Throws when Annals fails. Otherwise a read finds nothing, a write is lost, and `onError` is told. */
  readonly strict?: boolean;
}

/** A LangGraph store whose items are the memories of one profile. */
export class AnnalsStore extends BaseStore {
  private readonly items: Items;

  constructor(
    profile: ProfileClient,
    private readonly options: StoreOptions = {},
  ) {
    super();
    const { timeoutMs = TIMEOUT_MS, strict = false } = options;
    this.items = new Items(profile, { timeoutMs, retries: strict ? undefined : 0 });
  }

  /** In order, so that each operation sees those before it. */
  batch<Batch extends Operation[]>(operations: Batch): Promise<OperationResults<Batch>>;
  async batch(operations: Operation[]): Promise<unknown[]> {
    const results: unknown[] = [];
    for (const operation of operations) results.push(await this.run(operation));
    return results;
  }

  private run(operation: Operation): Promise<unknown> {
    const { items } = this;
    if ('namespacePrefix' in operation) return this.or('search', [], items.search(operation));
    if ('value' in operation)
      return this.or(operation.value === null ? 'delete' : 'put', undefined, items.put(operation));
    if ('key' in operation)
      return this.or('get', null, items.get(operation.namespace, operation.key));
    const listing = this.namespaces().then((all) => namespacesAmong(all, operation));
    return this.or('listNamespaces', [], listing);
  }

  private async namespaces(): Promise<string[][]> {
    const all: string[][] = [];
    for await (const { namespace } of this.items.below([])) all.push(namespace);
    return all;
  }

  private async or(step: Step, nothing: unknown, result: Promise<unknown>): Promise<unknown> {
    try {
      return await result;
    } catch (error) {
      if (this.options.strict) throw error;
      report(this.options, error, step);
      return nothing;
    }
  }
}
