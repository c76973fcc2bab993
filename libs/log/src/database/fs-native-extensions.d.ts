// 1.6 has types of its own, but crashes Node 20 as it loads.
declare module 'fs-native-extensions' {
  export function tryLock(descriptor: number): boolean;
}
