export type Version = [major: number, minor: number];

/** A program that Tallyline runs but does not ship, and the ways to get it. */
export interface Program {
  title: string;
  binary: string;
  /** The conda-forge package, such as `mongodb=7.0`. */
  condaSpec: string;
  /** Without this, any version will do. */
  versions?: {
    /** Captures major and minor from the output of `--version`. */
    pattern: RegExp;
    oldest: Version;
  };
  /** Fetches the makers' own release, and gives the binary's path. */
  download?: (progress: Progress) => Promise<string>;
  /** What to do when no way works. */
  advice: string;
}

/** Tells the user what is taking time. */
export type Progress = (line: string) => void;
