import { expect, test } from 'vitest'
import { renderTable } from '../../src/support/table.ts'

test.for([
  ['Chinese', '笔记', 4],
  ['an emoji of several code points', '👩‍👩‍👧', 2],
  ['a combining accent', 'e\u0301', 1],
  ['a colour', '\u001B[31mab\u001B[39m', 2],
])('%s is padded by the room that it takes', ([, cell, width]) => {
  expect(
    renderTable([
      ['123456', 'x'],
      [cell, 'y'],
    ]),
  ).toBe(`123456  x\n${cell}${' '.repeat(8 - width)}y`)
})

test('figures are flush right, and a cell over the limit moves only its own line', () => {
  const rows = [
    ['a', '100', ''],
    ['much too long', '1', 'z'],
  ]
  expect(renderTable(rows, { isFigures: (column) => column === 1, maxWidth: 4 })).toBe(
    'a     100\nmuch too long    1  z',
  )
})
