export * from './answer-http.js';
export type { Toolbox } from './mcp-server.js';
export * from './serve-stdio.js';
