export * from './in-process/in-process-index.js';
export * from './port.js';
export * from './open-search-index.js';
export * from './no-documents.js';
export * from './elasticsearch/inspect.js';
