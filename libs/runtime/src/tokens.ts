// What Nest injects by token, because its type is an interface.
export const SETTINGS: unique symbol = Symbol('Settings');
export const LOGGER: unique symbol = Symbol('Logger');
export const LOG: unique symbol = Symbol('Log');
export const SEARCH_INDEX: unique symbol = Symbol('SearchIndex');
