import { Global, Module } from '@nestjs/common';
import { Allowance } from './allowance.js';
import { AuditTrail } from './audit/audit-trail.js';
import { Authenticator } from './authenticator.js';
import { Guard } from './guard.js';

@Global()
@Module({
  providers: [Allowance, AuditTrail, Authenticator, Guard],
  exports: [Allowance, AuditTrail, Guard],
})
export class AccessModule {}
