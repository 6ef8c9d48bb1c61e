/* --bytes-in-flight and --latency, for calc and roofline. Without them every call here does nothing.

   calc lists IN_FLIGHT_OPTIONS, keeps --bytes-in-flight from --batch with options_exclude, and then:

       struct in_flight flight;
       if (!in_flight_of_prediction(call, &prediction, &flight, error))
           return false;
       print_in_flight(&flight);            after print_prediction, or
       put_in_flight(document, &flight);    after put_prediction

   roofline lists IN_FLIGHT_OPTIONS and LAUNCH_OPTIONS, and then:

       check_in_flight_launch(call, error)                           before it measures
       in_flight_under_roofline(call, &roofline, &flight, error)     once it has the roofs
       print_in_flight(&flight) or put_in_flight(document, &flight)  with the rest of its report

   For the pages:

   .It Fl -bytes-in-flight Ar bytes
   The bytes that each thread has on their way from memory at once: 16 for one float4, 8 for two independent
   floats. [calc:] Adds the bandwidth that the launch can reach, and the occupancy that is enough for 90% of
   the peak. Needs a product. [roofline:] With the launch flags of gpuocc-calc(1), draws the slope that the
   launch's occupancy sets. The model is in gpuocc-lab(1).
   .It Fl -latency Ar ns
   The latency of memory, for a product that has no measured one.

   .It Li in_flight
   bytes_per_thread; latency and peak, each with its _source; the bandwidth reached and its share; enough,
   enough_warps_per_sm, enough_occupancy and enough_bytes_per_thread; and the reason, if there is no answer.
 */
#ifndef GPUOCC_CLI_IN_FLIGHT_OPTION_H
#define GPUOCC_CLI_IN_FLIGHT_OPTION_H

#include "cli/command.h"
#include "measure/roofs.h"
#include "report/in_flight.h"

extern const struct option_spec IN_FLIGHT_OPTIONS[];

/* A product without a latency is no error: the report says so. */
bool in_flight_of_prediction(const struct invocation *call, const struct prediction *prediction,
                             struct in_flight *flight, struct error *error);

/* Fails unless --bytes-in-flight and --threads come together, or neither they nor any other launch flag. */
bool check_in_flight_launch(const struct invocation *call, struct error *error);

/* Fills the roofline's extra_slope. The GPU is the one that the roofline's title names. */
bool in_flight_under_roofline(const struct invocation *call, struct roofline *roofline,
                              struct in_flight *flight, struct error *error);

#endif
