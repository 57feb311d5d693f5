import { totalsLine } from '../../reporters/grid.ts'
import type { Finding } from '../record/findings.ts'
import { nameOf, type Matrix, type MatrixRow } from '../record/matrix.ts'

const MAX_DRIVES = 5
const MAX_FINDINGS = 3

export interface Brief {
  totals: string
  matrixId: string
  drives: BriefDrive[]
  moreDrives?: number
}

interface BriefDrive extends Pick<MatrixRow, 'target' | 'harness' | 'verdict' | 'summary' | 'used' | 'runId'> {
  findings: Pick<Finding, 'code' | 'blame' | 'message' | 'fix'>[]
  moreFindings?: number
}

/** What a model needs to act on a matrix, whatever its size. Drives that did not pass come first. */
export function briefOf(matrix: Matrix): Brief {
  const rows = matrix.rows.toSorted((a, b) => Number(a.verdict === 'pass') - Number(b.verdict === 'pass'))
  return {
    totals: totalsLine(matrix),
    matrixId: matrix.id,
    drives: rows.slice(0, MAX_DRIVES).map(briefDrive),
    ...(rows.length > MAX_DRIVES && { moreDrives: rows.length - MAX_DRIVES }),
  }
}

function briefDrive(row: MatrixRow): BriefDrive {
  const { harness, verdict, summary, used, runId } = row
  const findings = (row.findings ?? []).filter(({ severity }) => severity !== 'note')
  return {
    target: nameOf(row),
    harness,
    verdict,
    summary,
    used,
    runId,
    findings: findings.slice(0, MAX_FINDINGS).map(({ code, blame, message, fix }) => ({ code, blame, message, fix })),
    ...(findings.length > MAX_FINDINGS && { moreFindings: findings.length - MAX_FINDINGS }),
  }
}
