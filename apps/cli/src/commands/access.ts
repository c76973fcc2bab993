import type { Command } from 'commander';
import { auditCommand } from './access/audit.js';
import { keyCommand } from './access/key.js';
import { namespaceCommand } from './access/namespace.js';

export const accessCommands: Command[] = [namespaceCommand, keyCommand, auditCommand];
