"""The ground that compiled Morris code stands on.

`primitives` has the decorators and the plainest operations, `bits` the machine instructions that some
processors lack, each with a portable twin, and `lanes` vectors of 64 bytes, a lane being one of the bytes.
`horsemill.compiling` keeps the compiled code on disk.
"""
