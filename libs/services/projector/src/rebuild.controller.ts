import { Controller, Param, Post } from '@nestjs/common';
import { Rebuilt } from '#contracts';
import { Operation, PROFILE_ROUTE, ProfilePath, Profiles, Refusal } from '#http';
import { SearchError } from '#search';
import { type Outcome, Rebuilder } from './rebuilder.js';

@Controller()
export class RebuildController {
  constructor(
    private readonly rebuilder: Rebuilder,
    private readonly profiles: Profiles,
  ) {}

  @Post('v1/rebuild')
  @Operation(
    "Make every profile's tables and index again from the log, with no model call",
    Rebuilt,
  )
  async rebuild(): Promise<Rebuilt> {
    return replyTo(this.rebuilder.everything());
  }

  @Post(`${PROFILE_ROUTE}/rebuild`)
  @Operation('The same for one profile', Rebuilt)
  async rebuildProfile(@Param({ schema: ProfilePath }) path: ProfilePath): Promise<Rebuilt> {
    const profile = await this.profiles.find(path);
    return profile ? replyTo(this.rebuilder.one(profile)) : { profiles: 0, events: 0 };
  }
}

async function replyTo(rebuilding: Promise<Outcome>): Promise<Rebuilt> {
  const { stopped, ...rebuilt } = await rebuilding.catch((error: unknown) => {
    if (!(error instanceof SearchError)) throw error;
    throw new Refusal(503, `The search index was not rebuilt. ${error.message}`);
  });
  if (stopped.size === 0) return rebuilt;
  const reasons = [...stopped.values()].slice(0, 10).join(' ');
  throw new Refusal(
    500,
    `Rebuilt ${rebuilt.profiles} profiles and left ${stopped.size} as they were: ${reasons}`,
  );
}
