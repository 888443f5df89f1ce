// The library's answer to a question: findings, changes to apply, plots and figures.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Answer, ExampleGame, Plot, ReportTable, SuggestedChange } from "../generated/engine";
import { download, downloadAsPng, fileName } from "../project/download";
import { edited, readSetting } from "../project/edit";
import { isSameProject, type Project } from "../project/project";
import { changeProject } from "../state/editing";
import { deal, seats, skipToEnd } from "../state/game";
import { tell } from "../state/notice";
import { asked, isWorking, stop } from "../state/question";
import { playable, project } from "../state/rules";
import { counted } from "../words";
import { Marked, Problem } from "./Problem";

/** It is applied to the rules that were asked about, so that it takes the place of another answer. */
function Suggestion({ change, about }: { change: SuggestedChange; about: Project }): JSX.Element {
  const changed = (): Project => edited(about, change.set.map(readSetting));
  const isApplied = project.value !== about && isSameProject(project.value, changed());
  return (
    <li>
      <p>
        <b>{change.instruction}</b> {change.effect}
      </p>
      <button class={isApplied ? "" : "main"} onClick={() => changeProject(isApplied ? (): Project => about : changed)}>
        {isApplied ? "Undo" : "Apply"}
      </button>
    </li>
  );
}

function Example({ game, label }: { game: ExampleGame | null | undefined; label: string }): JSX.Element | null {
  if (!game || game.seed === null) return null;

  async function open(): Promise<void> {
    seats.value = [];
    await deal(String(game?.seed));
    await skipToEnd();
    document.querySelector(".felt")?.scrollIntoView({ block: "nearest" });
  }

  return (
    <button onClick={() => void open()}>
      {label} ({counted(game.tricks, "trick")})
    </button>
  );
}

function Figure({ plot, file }: { plot: Plot; file: string }): JSX.Element {
  return (
    <figure>
      <figcaption>{plot.title}</figcaption>
      {/* The library's templates escape all text. */}
      <div dangerouslySetInnerHTML={{ __html: plot.svg }} />
      <p class="toolbar">
        <button class="quiet" onClick={() => download(fileName(plot.title, "svg"), file, "image/svg+xml")}>
          Save as SVG
        </button>
        <button class="quiet" onClick={() => void downloadAsPng(fileName(plot.title, "png"), file).catch(tell)}>
          Save as PNG
        </button>
      </p>
    </figure>
  );
}

function Figures({ table }: { table: ReportTable }): JSX.Element {
  return (
    <div class="scroll" tabIndex={0} role="group" aria-label="Figures">
      <table>
        <thead>
          <tr>
            {table.headings.map((heading, index) => (heading ? <th key={index}>{heading}</th> : <td key={index} />))}
          </tr>
        </thead>
        <tbody>
          {table.rows.map((row, index) => (
            <tr key={index}>
              {row.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Report({ answer, about }: { answer: Answer; about: Project }): JSX.Element {
  const { report, changes, summary } = answer;
  const findings = report.findings.filter(
    (finding) => !changes.some((change) => finding.startsWith(change.instruction)),
  );
  const isCurrent = playable.value === about;
  return (
    <>
      {report.notice && (
        <p>
          <b>{report.notice}</b>
        </p>
      )}
      {findings.map((finding, index) => (
        <p key={index} class={index === 0 && changes.length === 0 ? "finding" : ""}>
          <Marked text={finding} />
        </p>
      ))}
      {changes.length > 0 && (
        <ol class="changes">
          {changes.map((change) => (
            <Suggestion key={change.set.join()} change={change} about={about} />
          ))}
        </ol>
      )}
      {!isCurrent && changes.length === 0 && (
        <p>
          <b>The rules have changed since this was asked.</b>
        </p>
      )}
      {isCurrent && summary && (
        <p class="toolbar">
          <Example game={summary.longest} label="Open the longest game" />
          <Example game={summary.endless_example} label="Open an endless game" />
        </p>
      )}
      {report.plots.map((plot, index) => (
        <Figure key={index} plot={plot} file={answer.pictures[index] ?? ""} />
      ))}
      <details>
        <summary>The figures</summary>
        {report.tables.map((table, index) => (
          <Figures key={index} table={table} />
        ))}
      </details>
      <small>
        <Marked text={[report.scope + ".", ...report.remarks].join(" ")} />
      </small>
      <p class="toolbar">
        <button onClick={() => download(fileName(report.title, "csv"), answer.csv, "text/csv")}>
          Save the figures as CSV
        </button>
        <button onClick={() => download(fileName(`${report.title} report`, "html"), answer.html, "text/html")}>
          Save the report
        </button>
      </p>
    </>
  );
}

export function AnswerPanel(): JSX.Element | null {
  const panel = useRef<HTMLElement>(null);
  const working = isWorking();

  useEffect(() => {
    panel.current?.focus({ preventScroll: true });
    panel.current?.scrollIntoView({ block: working ? "nearest" : "start" });
  }, [working]);

  if (!asked.value) return null;
  const { played, planned, answer, fault, project: about } = asked.value;
  return (
    <section class="answer" ref={panel} tabIndex={-1} aria-label="The answer" aria-busy={working}>
      {working && (
        <p class="toolbar">
          {planned === null ? (
            <progress aria-label="Progress" />
          ) : (
            <progress aria-label="Progress" value={played} max={planned} />
          )}
          {counted(played, "game")} played <button onClick={stop}>Stop</button>
        </p>
      )}
      {fault && <Problem diagnostic={fault} />}
      {answer && <Report answer={answer} about={about} />}
    </section>
  );
}
