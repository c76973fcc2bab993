/** The evaluation could not be made, which is not a failed check. The message gives place and cause. */
export class EvalError extends Error {}

/** Says where in the data a failure arose. */
export async function at<Result>(place: string, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    throw error instanceof EvalError ? new EvalError(`${place}: ${error.message}`) : error;
  }
}
