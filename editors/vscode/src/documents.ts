// The JSON that kata prints, as far as the extension reads it. docs/commands.md describes every field.

export interface Summary {
  id: string;
  title: string;
  difficulty: string | null;
  technique: string | null;
  lesson: string | null;
  leetcode: number | null;
}

export interface Language {
  id: string;
  name: string;
}

export interface Listing {
  problems: Summary[];
  broken: { id: string; error: string }[];
  lists: { name: string; solved: string[]; unsolved: string[]; chosen: boolean }[];
  languages: Language[];
}

export interface Standing {
  id: string;
  solved: boolean;
  in_progress: boolean;
  skipped: boolean;
  mastered: boolean;
  has_challenge: boolean;
  attempts: number;
  hints: number;
  whys: number;
  due: number | null;
  files: string[];
}

export interface Progress {
  current: string | null;
  language: string | null;
  problems: Standing[];
}

export interface Statement extends Summary {
  statement: string;
  samples: { name: string; input: Record<string, unknown>; drawing: string }[];
  legend: string;
}

export interface LessonTitle {
  technique: string;
  title: string;
}

export interface Lesson extends LessonTitle {
  text: string;
}

export interface Started {
  problem: string | null;
  file: string | null;
  kept: string | null;
}

export interface Solution {
  source: string;
  language: string;
  notice: string | null;
  notes: {
    idea: string;
    time: string;
    time_reason: string;
    space: string;
    space_reason: string;
    alternative: string | null;
    follow_ups: string[];
  } | null;
}

/** A case or a counterexample. The language server adds the optional fields to those that failed. */
export interface Failure {
  message: string;
  expected_text?: string | null;
  answer_text?: string | null;
  drawing?: string | null;
}

export interface Case extends Failure {
  name: string;
  verdict: string;
  cpu_ms: number;
}

export interface Check {
  problem: string;
  verdict: string;
  message: string;
  incomplete: boolean;
  caveat: string | null;
  /** During a mock interview, `accepted` means only that the samples passed. */
  samples_only?: boolean;
  cases: Case[];
  search: { inputs: number } | null;
  counterexample: (Failure & { input: object; expected: unknown; smallest: boolean; leak: object | null }) | null;
}

/** The notification `kata/checked`. It is not `finished` while generated inputs are still being tried. */
export interface Checked {
  uri: string;
  text: string;
  finished: boolean;
  /** An error means that the check was stopped, or could not be made. */
  report: Check | { error: string };
}

/** What one of the language server's commands returns. */
export interface Answer {
  text: string;
  html?: string | null;
}

export interface Why extends Answer {
  /** Edits with which the file passes, if any were found. */
  fix: { lines: number[] } | null;
}

/** What `run --standalone` prints in place of a program, for a file that does not compile. */
export interface Unbuilt {
  message: string;
}

export interface Standalone {
  language: string;
  build: string[];
  launch: { type: string; request: string; extension?: string | null };
}
