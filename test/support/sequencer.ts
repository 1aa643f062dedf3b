import { BaseSequencer, type TestSpecification } from "vitest/node";

/** The longest file, which would otherwise leave a worker idle at the end. */
const FIRST = /stress\/quick/;
/** These make the server forget its query plans, which the files after them would pay for. */
const LAST = /memory\/(plans|embedders)|fixtures\/v1/;

const turnOf = ({ moduleId }: TestSpecification) => Number(LAST.test(moduleId)) - Number(FIRST.test(moduleId));

export class Sequencer extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const sorted = await super.sort(files);
    return [...new Set(sorted.map(({ project }) => project))].flatMap((own) =>
      sorted.filter(({ project }) => project === own).toSorted((a, b) => turnOf(a) - turnOf(b)),
    );
  }
}
