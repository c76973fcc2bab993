import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { Consent } from '#contracts';
import { hasConsent } from '#domain';
import { Operation, PROFILE_ROUTE, ProfilePath, Profiles } from '#http';

@Controller(`${PROFILE_ROUTE}/consent`)
export class ConsentController {
  constructor(private readonly profiles: Profiles) {}

  @Get()
  @Operation('Whether the profile may be written to and recalled from', Consent)
  async getConsent(@Param({ schema: ProfilePath }) path: ProfilePath): Promise<Consent> {
    const namespace = await this.profiles.namespaceOf(path);
    const head = await (
      await this.profiles.find(path, namespace)
    )?.read(({ stream }) => stream.head());
    return { granted: hasConsent(head?.consent ?? null, namespace.settings) };
  }

  @Put()
  @Operation('Give or withdraw consent. Withdrawing it erases nothing', Consent)
  async setConsent(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Body({ schema: Consent }) consent: Consent,
  ): Promise<Consent> {
    const profile = await this.profiles.findOrCreate(path);
    await profile.write(async (transaction) => {
      if (transaction.head.consent !== consent.granted)
        await transaction.append([{ type: 'consent.changed', data: consent }]);
    });
    return consent;
  }
}
