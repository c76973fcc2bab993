import { Body, Controller, Get, Inject, Param, Patch, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Guard } from '#access';
import { NamespaceSettings, patched, SettingsPatch } from '#contracts';
import { NAMESPACE_ROUTE, NamespacePath, Operation, Profiles, Refusal, validated } from '#http';
import { Control, type Log } from '#log';
import { LOG } from '#runtime';
import { setAlarms } from '#store';

@Controller(`${NAMESPACE_ROUTE}/settings`)
export class SettingsController {
  constructor(
    @Inject(LOG) private readonly log: Log,
    private readonly profiles: Profiles,
    private readonly guard: Guard,
  ) {}

  @Get()
  @Operation("A namespace's settings", NamespaceSettings)
  async getSettings(
    @Param({ schema: NamespacePath }) path: NamespacePath,
  ): Promise<NamespaceSettings> {
    return (await this.profiles.namespaceOf(path)).settings;
  }

  @Patch()
  @Operation('Change the settings that are given, and leave the rest', NamespaceSettings)
  async changeSettings(
    @Param({ schema: NamespacePath }) path: NamespacePath,
    @Body({ schema: SettingsPatch }) patch: SettingsPatch,
    @Req() request: FastifyRequest,
  ): Promise<NamespaceSettings> {
    const namespace = await this.profiles.namespaceOf(path);
    const wanted = validated(NamespaceSettings, patched(namespace.settings, patch));
    const isOperator = this.guard.callerOf(request).grant === 'everything';
    // Limits protect the other tenants. This one may send them back as they are, and no more.
    if (!isOperator && JSON.stringify(wanted.limits) !== JSON.stringify(namespace.settings.limits))
      throw Refusal.ofFields(403, { field: 'limits', message: 'only ANNALS_ADMIN_KEY may change' });
    const { limits, ...tenants } = patch;
    const settings = await new Control(this.log.database, namespace).write((transaction) =>
      transaction.changeSettings(isOperator ? patch : tenants),
    );
    // A profile that had nothing to do may have now.
    if (
      JSON.stringify(settings.lifecycle) !== JSON.stringify(namespace.settings.lifecycle) &&
      settings.lifecycle.automatic
    )
      await setAlarms(
        this.log.database,
        'namespace_id',
        namespace.id,
        settings.lifecycle.everyMinutes * 60,
      );
    return settings;
  }
}
