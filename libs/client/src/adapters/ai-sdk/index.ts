export type { ToolOptions } from '../toolbox.js';
export type { MemoryOptions } from '../turns/turn-memory.js';
export * from './middleware.js';
export * from './tools.js';
