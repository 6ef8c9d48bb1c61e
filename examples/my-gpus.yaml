# Load with --specs, or put in ~/.config/gpuocc/specs/. See gpuocc-specs(5).
schema: 1
architectures:
  # What if Hopper had twice the registers?
  - name: big-hopper
    inherits: sm_90
    regs_per_sm: 131072

products:
  - name: Lab H100
    inherits: H100 SXM
    clock_mhz: 1410
    notes: Clocks are locked for repeatable timings.
