// The tree of problems: those that are due, each technique with its lesson, and the study lists.
import { Disposable, EventEmitter, ThemeColor, ThemeIcon, TreeItem, TreeItemCollapsibleState, window } from "vscode";
import { type Course, isDue, type Problem } from "../course";
import type { LessonTitle } from "../documents";
import { facts } from "../pages/pages";

/** Labels and tooltips are plain strings, which VS Code never reads as Markdown. */
export class Row extends TreeItem {
  children: Row[] = [];
  /** The id of the row's problem, for the commands in its menu. */
  problem?: string;
}

const coloured = (icon: string, colour: string): ThemeIcon => new ThemeIcon(icon, new ThemeColor(colour));

function standing(problem: Problem): [string | undefined, ThemeIcon] {
  if (problem.skipped) return ["skipped", new ThemeIcon("debug-step-over")];
  if (isDue(problem)) return ["due", coloured("history", "testing.iconQueued")];
  if (problem.mastered) return ["mastered", coloured("star-full", "testing.iconPassed")];
  if (problem.solved) return ["solved", coloured("pass-filled", "testing.iconPassed")];
  if (problem.files.length > 0) return ["started", new ThemeIcon("edit")];
  return [undefined, new ThemeIcon("circle-large-outline")];
}

function problemRow(problem: Problem): Row {
  const [word, iconPath] = standing(problem);
  const review = problem.due === null ? [] : `Review: ${new Date(problem.due * 1000).toLocaleDateString()}`;
  const { attempts, hints, whys } = problem;
  const effort = attempts + hints + whys > 0 ? `Attempts: ${attempts}, hints: ${hints}, whys: ${whys}` : [];
  const description = [word ?? [], facts(problem)].flat().join(" · ");
  return Object.assign(new Row(problem.title), {
    problem: problem.id,
    description,
    iconPath,
    tooltip: [`${problem.title} (${problem.id})`, description, effort, review].flat().join("\n"),
    accessibilityInformation: { label: `${problem.id}, ${description}, ${problem.title}` },
    contextValue: problem.files.length > 0 ? "problem-started" : "problem",
    command: { title: "Start", command: "katajudge.start", arguments: [problem.id] },
  });
}

function lessonRow({ technique, title }: LessonTitle): Row {
  return Object.assign(new Row(title), {
    description: "lesson",
    iconPath: new ThemeIcon("mortar-board"),
    command: { title: "Read", command: "katajudge.lesson", arguments: [technique] },
  });
}

function brokenRow({ id, error }: Course["broken"][number]): Row {
  return Object.assign(new Row(id), {
    tooltip: error,
    accessibilityInformation: { label: `${id}, broken` },
    iconPath: coloured("warning", "list.warningForeground"),
    command: { title: "Show the cause", command: "katajudge.statement", arguments: [id] },
  });
}

/** With an id, a group stays as the learner folded it when the tree is drawn again. */
function group(kind: string, name: string, description: string, children: Row[], isOpen: boolean): Row[] {
  const state = isOpen ? TreeItemCollapsibleState.Expanded : TreeItemCollapsibleState.Collapsed;
  return children.length > 0
    ? [Object.assign(new Row(name, state), { id: `${kind}/${name}`, description, children })]
    : [];
}

const tally = (problems: Problem[]): string =>
  `${problems.filter(({ solved }) => solved).length} of ${problems.length}`;

function rows(course: Course): Row[] {
  const techniqueOf = ({ technique }: Problem): string => technique ?? "other";
  const due = course.problems.filter(isDue);
  const here = course.current ?? course.problems[0];
  const techniques = [...new Set(course.problems.map(techniqueOf))].flatMap((name) => {
    const problems = course.problems.filter((problem) => techniqueOf(problem) === name);
    const lessons = course.lessons.filter(({ technique }) => technique === problems[0]?.lesson);
    const children = [...lessons.map(lessonRow), ...problems.map(problemRow)];
    return group("technique", name, tally(problems), children, here !== undefined && problems.includes(here));
  });
  const lists = (isChosen: boolean): Row[] =>
    course.lists
      .filter(({ chosen }) => chosen === isChosen)
      .flatMap(({ name, problems }) => {
        const [kind, note] = isChosen ? ["chosen", " · your list"] : ["list", ""];
        return group(kind, name, tally(problems) + note, problems.map(problemRow), isChosen);
      });
  return [
    ...group("own", "Due for review", String(due.length), due.map(problemRow), true),
    ...lists(true),
    ...techniques,
    ...lists(false),
    ...group("own", "Lessons", "", course.lessons.map(lessonRow), false),
    ...group("own", "Broken problems", String(course.broken.length), course.broken.map(brokenRow), true),
  ];
}

export function showSidebar(course: Course): Disposable {
  const changed = new EventEmitter<void>();
  let shown: Row[] = [];
  const view = window.createTreeView<Row>("kata.problems", {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (row) => row,
      getChildren: (row) => row?.children ?? shown,
    },
  });
  view.message = "Reading the problems…";
  const update = (): void => {
    const due = course.problems.filter(isDue).length;
    view.title = course.problems.length > 0 ? `${tally(course.problems)} solved` : "Problems";
    view.badge = due > 0 ? { value: due, tooltip: `${due} due for review` } : undefined;
    view.message = course.trouble;
    // Drawing the tree again can swallow a click, and most readings of the course change nothing.
    const fresh = rows(course);
    if (JSON.stringify(fresh) === JSON.stringify(shown)) return;
    shown = fresh;
    changed.fire();
  };
  return Disposable.from(view, changed, course.onDidChange(update));
}
