import { Module } from '@nestjs/common';
import { AuditRetention } from './audit-retention.js';
import { AuditController } from './audit.controller.js';
import { IdentityController } from './identity.controller.js';
import { KeysController } from './keys.controller.js';
import { NamespacesController } from './namespaces.controller.js';
import { SettingsController } from './settings.controller.js';

@Module({
  controllers: [
    NamespacesController,
    SettingsController,
    KeysController,
    AuditController,
    IdentityController,
  ],
  providers: [AuditRetention],
})
export class NamespacesModule {}
