export const EXIT = { done: 0, failed: 1, couldNot: 2, interrupted: 130 } as const;

/** A failure that is no bug: it is printed as plain sentences, without a stack trace. */
export class ExpectedError extends Error {
  readonly problems: readonly string[];
  readonly exitCode: number = EXIT.couldNot;

  constructor(...problems: readonly string[]) {
    super(problems.join("\n"));
    this.problems = problems;
  }
}

/** The person's arguments, answers or files. Each problem names its cause and its remedy. */
export class InputError extends ExpectedError {}

/** An outside command or the operating system. */
export class CommandError extends ExpectedError {}

/** Going on would lose something of the person's. */
export class ConflictError extends ExpectedError {
  override readonly exitCode: number = EXIT.failed;
}

/** The signals that tell the program to end. A job that must clear up first listens for them. */
export const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export class Interrupted extends ExpectedError {
  override readonly exitCode: number = EXIT.interrupted;
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

const SYSTEM_CAUSES: Readonly<Record<string, string>> = {
  EACCES: "permission was denied. Check its owner and mode",
  EPERM: "permission was denied. Check its owner and mode",
  EROFS: "the file system is read-only. Choose another place",
  ENOSPC: "the disk is full. Free some space",
  EDQUOT: "the disk quota is used up. Free some space",
  EFBIG: "the file would pass the size limit that the system sets. Raise the limit",
  ENOENT: "it does not exist. Check the path",
  EISDIR: "it is a folder, not a file. Check the path",
  ENOTDIR: "there is a file where a folder should be. Move it, or choose another path",
  ELOOP: "its symbolic links form a loop. Check the path",
  ENAMETOOLONG: "the path is too long. Choose a shorter one",
};

/** Why the operating system refused, as the end of a sentence. */
export function systemCause(error: unknown): string {
  return SYSTEM_CAUSES[errorCode(error) ?? ""] ?? (error instanceof Error ? error.message : String(error));
}

/** Runs `job`; an expected failure adds its problems to `problems`, so that all can be listed together. */
export function collecting<T>(problems: string[], job: () => T): T | undefined {
  try {
    return job();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push(...error.problems);
    return undefined;
  }
}
