import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { type Ingestion, type IngestionStatus, StagedIngestion } from '#contracts';
import { queries, refreshAll } from '../api/queries.js';
import { request } from '../api/request.js';

const POLL_MS: number = 400;
/** An export may be thousands of ingestions. They end roughly in order, so only the earliest are asked after. */
const ASKED_AT_ONCE: number = 6;

export type Report = Omit<StagedIngestion, 'acceptedAt'>;

function asBegun(ingestion: Ingestion): Report {
  const none = { waiting: 0, stopped: 0 };
  const all = { waiting: ingestion.messages.accepted, stopped: 0 };
  return {
    ...ingestion,
    status: 'pending',
    stages: { extractor: all, verifier: none, classifier: none, embedder: all },
  };
}

const isPending = ({ status }: Report): boolean => status === 'pending';

/** How some ingestions stand, asked again until all have ended. */
export function useFollowed(route: string, begun: readonly Ingestion[]): UseQueryResult<Report[]> {
  const queryKey = [route, 'followed', begun[0]?.id, begun.length];
  return useQuery({
    queryKey,
    queryFn: async ({ signal }) => {
      const known = queries.getQueryData<Report[]>(queryKey) ?? begun.map(asBegun);
      // One that stopped short may have been retried.
      const open = [
        ...known.filter(isPending),
        ...known.filter((each) => !isPending(each) && each.status !== 'done'),
      ];
      const asked = new Set(open.slice(0, ASKED_AT_ONCE));
      const reports = await Promise.all(
        known.map(async (report) =>
          asked.has(report)
            ? request('GET', `${route}/ingestions/${report.id}/stages`, StagedIngestion, { signal })
            : report,
        ),
      );
      if (known.some(isPending) && !reports.some(isPending)) setTimeout(refreshAll);
      return reports;
    },
    refetchInterval: ({ state }) => (state.data?.some(isPending) ? POLL_MS : false),
  });
}

/** After a retry, what had ended may be under way again. */
export async function followAfresh(route: string): Promise<void> {
  await queries.resetQueries({ queryKey: [route, 'followed'] });
}

export function statusOf(reports: readonly Report[]): IngestionStatus {
  if (reports.some(isPending)) return 'pending';
  const [only = 'done', other] = new Set(reports.map(({ status }) => status));
  return other ? 'partial' : only;
}
