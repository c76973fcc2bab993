import { Body, Controller, Param, Post } from '@nestjs/common';
import { LifecycleSettings, patched, Preview, PreviewCounts, PreviewRequest } from '#contracts';
import {
  NAMESPACE_ROUTE,
  NamespacePath,
  Operation,
  PROFILE_ROUTE,
  ProfilePath,
  Profiles,
  validated,
} from '#http';
import { type Namespace, NoSuchProfileError } from '#log';
import { Store } from '#store';
import { NOTHING, previewOf, type Proposal, sampleOf, sumOf } from './preview.js';

@Controller()
export class PreviewController {
  constructor(
    private readonly profiles: Profiles,
    private readonly store: Store,
  ) {}

  @Post(`${PROFILE_ROUTE}/consolidate/preview`)
  @Operation('A dry run: what retention settings would expire, archive and erase', Preview)
  async previewProfile(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Body({ schema: PreviewRequest }) request: PreviewRequest,
  ): Promise<Preview> {
    const proposal = proposalOf(await this.profiles.namespaceOf(path), request);
    const profile = await this.profiles.find(path);
    if (!profile) return { ...NOTHING, sample: [] };
    const { counts, due } = await previewOf(profile, proposal);
    return { ...counts, sample: await profile.read((view) => sampleOf(view, due)) };
  }

  @Post(`${NAMESPACE_ROUTE}/consolidate/preview`)
  @Operation("The same, summed over a namespace's profiles", PreviewCounts)
  async previewNamespace(
    @Param({ schema: NamespacePath }) path: NamespacePath,
    @Body({ schema: PreviewRequest }) request: PreviewRequest,
  ): Promise<PreviewCounts> {
    const namespace = await this.profiles.namespaceOf(path);
    const proposal = proposalOf(namespace, request);
    let sum = NOTHING;
    for (const id of await this.store.profileIdsOf(namespace.id)) {
      try {
        sum = sumOf(sum, (await previewOf(await this.store.open(id), proposal)).counts);
      } catch (error) {
        if (!(error instanceof NoSuchProfileError)) throw error;
      }
    }
    return sum;
  }
}

function proposalOf({ settings }: Namespace, request: PreviewRequest): Proposal {
  const { lifecycle = {}, retentionDays = settings.retentionDays, referenceDate } = request;
  const now = referenceDate === undefined ? Date.now() : Date.parse(referenceDate);
  return {
    lifecycle: validated(LifecycleSettings, patched(settings.lifecycle, lifecycle)),
    retentionDays,
    now,
    clock: Math.max(now, Date.now()),
  };
}
